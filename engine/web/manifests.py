from django.http import HttpResponse, JsonResponse
from django.templatetags.static import static


def manifest_of(name: str, start_url: str) -> HttpResponse:
    """Lets a phone keep a page on its home screen, which an iPhone needs before it takes pushes."""
    icons = [
        {"src": static(f"icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png"}
        for side in (192, 512)
    ]
    app = {
        "id": start_url,
        "name": name,
        "start_url": start_url,
        "scope": "/",
        "display": "standalone",
        "background_color": "#0b1220",
        "theme_color": "#0b1220",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
