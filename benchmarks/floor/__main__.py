import argparse
import os

import uvicorn
from django.contrib.auth import get_user_model
from django.core.asgi import get_asgi_application
from django.core.management import call_command
from django.db import connection

parser = argparse.ArgumentParser()
parser.add_argument("--port", type=int)
parser.add_argument("--password")
options = parser.parse_args()

os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.floor.settings"
application = get_asgi_application()
call_command("migrate", run_syncdb=True, verbosity=0)
get_user_model().objects.create_user("gm", password=options.password)
connection.close()
uvicorn.run(application, port=options.port, log_level="warning", lifespan="off")
