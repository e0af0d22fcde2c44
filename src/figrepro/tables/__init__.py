"""Tables as people save them. Import from the submodules: `locate` and `write` must load without NumPy."""
