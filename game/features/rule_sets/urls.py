from django.urls import path

from game.features.rule_sets import views

urlpatterns = [
    path("rules/find", views.question, name="find-rules"),
    path("rules/find/<int:number>", views.question, name="find-rules"),
    path("rules/sheet", views.sheet, name="rule-sheet"),
    path("rules/remove", views.remove, name="remove-rules"),
]
