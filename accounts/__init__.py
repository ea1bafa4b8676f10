"""The user model, sign-up, sign-in and recovery."""
