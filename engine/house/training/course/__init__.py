"""The course: its chapters, the hands that they are played on, and what each rule of thumb is worth."""
