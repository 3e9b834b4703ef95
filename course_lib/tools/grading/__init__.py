"""Assignments: their format, their release to students, and the grading of a class."""
