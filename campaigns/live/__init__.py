"""One server-sent-event stream per page."""
