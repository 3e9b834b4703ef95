"""The `course` command: the learner's folder, handouts, and assignments."""
