% Bob moves first, also against cops.
first(bob).
