from django import template

from archive import panels

register = template.Library()
register.inclusion_tag("archive/session_control.html")(panels.session_control)
