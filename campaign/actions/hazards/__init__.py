"""What stands in the way: doors, hidden things, heights, water and obstacles."""
