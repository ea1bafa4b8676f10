from journeys.regions import roads, sites

__all__ = ["roads", "sites"]
