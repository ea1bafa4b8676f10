"""The HTTP server under each stand-in for an outside service."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Service:
    """`respond(request, body)` gives a status, headers and text, or None to stay silent."""

    def __init__(self):
        self.faults = []
        # Answers to give before the usual ones.
        self.script = []
        respond = self.respond

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"] or 0))
                if not (answer := respond(self, body)):
                    self.rfile.read()
                    return
                status, headers, text = answer
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(text)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(text.encode())

            do_GET = do_PUT = do_PATCH = do_DELETE = do_POST

            def log_message(self, *args):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()
