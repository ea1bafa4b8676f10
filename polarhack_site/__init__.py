"""Settings, URLs, ASGI, the command line and the demo."""
