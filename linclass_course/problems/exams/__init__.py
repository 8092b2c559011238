"""From a teacher's paper to a different copy for each student, with its key."""
