from journeys.models.calendar import Calendar
from journeys.models.day import Day
from journeys.models.journey import Journey
from journeys.models.leg import Leg
from journeys.models.site import Room, Site, Way

__all__ = ["Calendar", "Day", "Journey", "Leg", "Room", "Site", "Way"]
