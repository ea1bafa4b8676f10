"""What stands between uvicorn and Django."""
