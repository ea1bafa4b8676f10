"""What the views of every app share."""
