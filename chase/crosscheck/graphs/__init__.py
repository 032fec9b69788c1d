"""Problems whose input is a plain graph. chase makes their cases, and the problem's `write` words them."""
