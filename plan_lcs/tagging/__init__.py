"""A learned tagger of asks and framings, and the symbolic planner that writes its marks as frames."""
