"""Exercises on the site's pages. `session` and `arithmetic` run in the reader's browser."""
