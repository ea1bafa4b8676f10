from django.db import models


class Row(models.Model):
    text = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.text
