"""Why a verdict holds: best play, in words, as a picture and as a page to play on."""
