"""Problems that make their own inputs, with a `generate`."""
