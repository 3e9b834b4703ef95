"""The cases, hints and known mistakes of each exercise. Each module lists its `EXERCISES`.

Reading these files gives the answers away.
"""
