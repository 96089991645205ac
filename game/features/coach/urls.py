from django.urls import path, re_path

from game.features.coach import coach_views, practice_views, review_views
from game.features.history.urls import REPLAY

urlpatterns = [
    path("learn", practice_views.learn, name="learn"),
    path("learn/<int:number>", practice_views.lesson, name="lesson"),
    path("coach", coach_views.coach, name="coach"),
    path("coach/puzzle", coach_views.next_puzzle, name="coach-puzzle"),
    path("puzzles", practice_views.puzzle, name="puzzles"),
    path("puzzles/<int:number>", practice_views.puzzle),
    re_path(rf"{REPLAY}/review$", review_views.review),
    re_path(rf"{REPLAY}/again$", review_views.try_again),
    re_path(rf"{REPLAY}/turns/(?P<step>[0-9]{{1,6}})$", review_views.try_turn),
]
