"""Running Rushlight on a machine: its data folder, its server and its addresses."""
