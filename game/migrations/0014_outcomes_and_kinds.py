import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0013_clubs_tournaments_and_lobby"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]
    operations = [
        migrations.RenameField("seat", "earlier_wins", "wins"),
        migrations.RenameField("table", "earlier_games", "games"),
        migrations.CreateModel(
            name="Departure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=32)),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        help_text="Of the seat that they had.", null=True
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Outcome",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        help_text="In the order that they were settled."
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=32)),
                ("shares_device", models.BooleanField(default=False, help_text="As for a seat.")),
                ("ending", models.CharField(max_length=8)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("won", models.BooleanField(default=False)),
                ("points", models.PositiveSmallIntegerField(null=True)),
                ("counts", models.BooleanField(default=False, help_text="In their own record.")),
                ("rated", models.BooleanField(default=False)),
                ("settled_at", models.DateTimeField()),
                (
                    "season",
                    models.PositiveIntegerField(
                        help_text="Empty until the club's season ends.", null=True
                    ),
                ),
            ],
            options={
                "ordering": ("number",),
            },
        ),
        migrations.CreateModel(
            name="SeasonStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("season", models.PositiveIntegerField()),
                ("place", models.PositiveSmallIntegerField()),
                ("name", models.CharField(blank=True, max_length=32)),
                (
                    "shares_device",
                    models.BooleanField(default=False, help_text="If so, `name` is the player's."),
                ),
                ("joined", models.BigIntegerField(help_text="The id that their membership had.")),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("points", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="report",
            name="reported_once",
        ),
        migrations.AddField(
            model_name="table",
            name="kind",
            field=models.CharField(default="own", max_length=16),
        ),
        migrations.AlterField(
            model_name="seat",
            name="wins",
            field=models.PositiveIntegerField(default=0, help_text="In the group's tally."),
        ),
        migrations.AlterField(
            model_name="seat",
            name="won",
            field=models.BooleanField(
                default=False, help_text="The match went to it, whoever played it."
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="games",
            field=models.PositiveIntegerField(
                default=0, help_text="In the group's tally, with this one once it is over."
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("finished_at", None)), fields=["kind"], name="unfinished"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("table", "reporter", "reported", "reason"), name="reported_once"
            ),
        ),
        migrations.AddField(
            model_name="departure",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="departures",
                to="game.table",
            ),
        ),
        migrations.AddField(
            model_name="departure",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="departures",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="outcome",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="outcomes",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="outcome",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="outcomes",
                to="game.table",
            ),
        ),
        migrations.AddField(
            model_name="outcome",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="outcomes",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="seasonstanding",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="past_standings",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="seasonstanding",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="past_standings",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="outcome",
            index=models.Index(
                condition=models.Q(("club__isnull", False)),
                fields=["club", "season", "user", "shares_device", "name", "points", "won"],
                name="club_standings",
            ),
        ),
        migrations.AddConstraint(
            model_name="outcome",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="settled_once"),
        ),
    ]
