"""A seeded, simulated league of invented players, served as FPL and its archive would serve it."""
