"""Posts, and the story that they make with the rolls between them."""
