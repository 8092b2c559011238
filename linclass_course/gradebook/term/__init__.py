"""Add up the sheets and exams of a term."""
