{% load static %}// The service worker of pushes. Each must show something, or Safari takes the permission away.

addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, navigate } = event.data.json().notification;
  event.waitUntil(registration.showNotification(title, { body, data: navigate, icon: "{% static 'icon-192.png' %}" }));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
