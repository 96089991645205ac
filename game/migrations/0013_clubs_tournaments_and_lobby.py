import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import game.common.codes


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0012_ratings_and_daily_play"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "code",
                    models.CharField(
                        default=game.common.codes.new_long_code, max_length=12, unique=True
                    ),
                ),
                (
                    "usual",
                    models.JSONField(
                        help_text="The settings of a new game, as the log writes them."
                    ),
                ),
                ("season", models.PositiveIntegerField(default=1)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
            ],
        ),
        migrations.CreateModel(
            name="ClubChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=280)),
                ("command", models.CharField(max_length=32)),
                ("created_at", models.DateTimeField(verbose_name="said")),
            ],
        ),
        migrations.CreateModel(
            name="ClubResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("season", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "sharer",
                    models.CharField(
                        blank=True,
                        help_text="The player's name, if it was someone else on the user's device.",
                        max_length=32,
                    ),
                ),
                ("points", models.PositiveSmallIntegerField()),
                ("won", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "withdrawn",
                    models.BooleanField(
                        default=False, help_text="They are seated in no more rounds."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FormerClubCode",
            fields=[
                ("code", models.CharField(max_length=12, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_organizer", models.BooleanField(default=False)),
                (
                    "removed",
                    models.BooleanField(
                        default=False, help_text="By the organizer, so they can't rejoin."
                    ),
                ),
                (
                    "seen_at",
                    models.DateTimeField(
                        help_text="When they last had the club's page open.", null=True
                    ),
                ),
                (
                    "read_line",
                    models.BigIntegerField(
                        default=0, help_text="The last chat line that they read."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                (
                    "points",
                    models.PositiveSmallIntegerField(
                        help_text="Empty until the game is over.", null=True
                    ),
                ),
                ("won", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="As it was at the table.", max_length=32
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("name", "Their name"),
                            ("behavior", "How they behaved"),
                            ("cheating", "Cheating"),
                        ],
                        max_length=16,
                    ),
                ),
                ("handled", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="reported")),
            ],
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=game.common.codes.new_long_code, max_length=12, unique=True
                    ),
                ),
                ("rounds", models.PositiveSmallIntegerField()),
                ("table_size", models.PositiveSmallIntegerField()),
                ("settings", models.JSONField(help_text="Of each table, as the log writes them.")),
                (
                    "phase",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                        ],
                        default="waiting",
                        max_length=16,
                    ),
                ),
                (
                    "round",
                    models.PositiveSmallIntegerField(
                        default=0, help_text="The last that was seated."
                    ),
                ),
                (
                    "due_at",
                    models.DateTimeField(
                        db_index=True, help_text="When the next is seated.", null=True
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True, verbose_name="created")),
            ],
        ),
        migrations.AddField(
            model_name="ratedgame",
            name="ranked",
            field=models.BooleanField(default=False, help_text="It counts for the leaderboard."),
        ),
        migrations.AddField(
            model_name="rating",
            name="ranked_games",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="rating",
            name="ranked_mu",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="rating",
            name="ranked_sigma",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="lobby",
            field=models.BooleanField(
                default=True,
                help_text="Play someone now, listed tables and the leaderboard. Games in play go on.",
                verbose_name="the lobby is open",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="among_strangers",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="listed",
            field=models.BooleanField(default=False, help_text="In the lobby."),
        ),
        migrations.AddField(
            model_name="table",
            name="run_by",
            field=models.CharField(
                default="host", help_text="Or the lobby, or a tournament.", max_length=16
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="vacated_by",
            field=models.ManyToManyField(
                help_text="Those who left or were removed while it was listed and not yet dealt.",
                related_name="tables_vacated",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "Turn"),
                    ("hurry", "Hurry"),
                    ("taken_over", "Taken Over"),
                    ("nudge", "Nudge"),
                    ("result", "Result"),
                    ("rematch", "Rematch"),
                    ("joined", "Joined"),
                    ("dealt", "Dealt"),
                    ("invited", "Invited"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="The other's, at the table.", max_length=32
                    ),
                ),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocked_by",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="table",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="tables",
                to="game.club",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("club__isnull", False)),
                fields=["club", "finished_at"],
                name="by_club",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("among_strangers", True), ("finished_at", None)),
                fields=["run_by"],
                name="open_to_strangers",
            ),
        ),
        migrations.AddField(
            model_name="clubchatline",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="game.club"
            ),
        ),
        migrations.AddField(
            model_name="clubchatline",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="club_chat",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="clubresult",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="results",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="clubresult",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="game.table",
            ),
        ),
        migrations.AddField(
            model_name="clubresult",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="club_results",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="formerclubcode",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="game.club"
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="club",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="entrant",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairings",
                to="game.entrant",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairings",
                to="game.table",
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reported",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="reporter",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="reports_made",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="report",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reports",
                to="game.table",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="tournaments",
                to="game.club",
            ),
        ),
        migrations.AddField(
            model_name="formerclubcode",
            name="tournament",
            field=models.ForeignKey(
                help_text="If it led to one.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="game.tournament",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="game.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(fields=("user", "other"), name="blocked_once"),
        ),
        migrations.AddConstraint(
            model_name="clubchatline",
            constraint=models.UniqueConstraint(
                fields=("command", "club"), name="said_once_in_a_club"
            ),
        ),
        migrations.AddIndex(
            model_name="clubresult",
            index=models.Index(
                fields=["club", "season", "user", "sharer", "points", "won"], name="standings"
            ),
        ),
        migrations.AddConstraint(
            model_name="clubresult",
            constraint=models.UniqueConstraint(fields=("table", "seat"), name="one_club_result"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("club", "user"), name="one_membership"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(fields=("entrant", "round"), name="seated_once"),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("table", "reporter", "reported"), name="reported_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="one_entry"),
        ),
    ]
