from django.conf import settings
from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0015_outcomes_of_earlier_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [
        migrations.RemoveIndex(
            model_name="table",
            name="open_to_strangers",
        ),
        migrations.RemoveField(
            model_name="seat",
            name="absent",
        ),
        migrations.RemoveField(
            model_name="table",
            name="among_strangers",
        ),
        migrations.RemoveField(
            model_name="table",
            name="leavers",
        ),
        migrations.RemoveField(
            model_name="table",
            name="run_by",
        ),
        migrations.RemoveField(
            model_name="table",
            name="uncounted",
        ),
        migrations.RemoveField(
            model_name="table",
            name="vacated_by",
        ),
        migrations.DeleteModel(
            name="ClubResult",
        ),
    ]
