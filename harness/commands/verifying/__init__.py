"""The command `verify`, and the pytest plugin's runs of a problem's own solutions."""
