"""Django's admin on 127.0.0.1: `python admin.py DATABASE ROWS` prints its port, and serves a list of users."""

import random
import sys

import django
from django.conf import settings
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler

APPS = ("admin", "auth", "contenttypes", "sessions", "messages", "staticfiles")
PROCESSORS = ("template.context_processors.request", "contrib.auth.context_processors.auth")
MIDDLEWARE = ("sessions.middleware.Session", "auth.middleware.Authentication", "messages.middleware.Message")
urlpatterns = []


def serve(database, rows):
    templates = {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
    settings.configure(
        SECRET_KEY="for a test",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        STATIC_URL="/static/",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": database}},
        INSTALLED_APPS=[f"django.contrib.{app}" for app in APPS],
        MIDDLEWARE=[f"django.contrib.{name}Middleware" for name in MIDDLEWARE],
        TEMPLATES=[templates | {"OPTIONS": {"context_processors": [f"django.{name}" for name in PROCESSORS]}}],
    )
    django.setup()
    from django.contrib import admin
    from django.contrib.auth.models import User
    from django.contrib.staticfiles.handlers import StaticFilesHandler
    from django.core.wsgi import get_wsgi_application
    from django.urls import path

    call_command("migrate", verbosity=0)
    User.objects.create_superuser("keeper", password="open sesame")
    pick = random.Random(0).choice
    firsts, lasts = ["Ana", "Björn", "Chen", "Dara", "Émile", "Farah", "Gus"], ["O'Neil", "Sato", "de Vries", "Kovač"]
    User.objects.bulk_create(
        User(username=f"user{n}", first_name=pick(firsts), last_name=pick(lasts), email=f"box{n * 7}@mail.example")
        for n in range(rows)
    )
    admin.site.unregister(User)

    @admin.register(User)
    class Users(admin.ModelAdmin):
        list_display = ("username", "first_name", "last_name")
        list_per_page = max(rows // 40, 10)
        fields = readonly_fields = ("username", "email", "date_joined")
        ordering = ("id",)

        def get_queryset(self, request):
            return super().get_queryset(request).filter(is_staff=False)

    urlpatterns.append(path("admin/", admin.site.urls))
    server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
    server.set_app(StaticFilesHandler(get_wsgi_application()))
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
