from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_faces"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_bot",
            field=models.BooleanField(default=False, editable=False, verbose_name="bot"),
        ),
        migrations.AddField(
            model_name="user",
            name="on_leaderboard",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
