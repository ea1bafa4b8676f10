"""A home campaign, and the games that it sends out."""
