"""What each seat is sent. Views are built by listing what may go in, never by stripping what may not."""
