from django.urls import path

from accounts.views import account, entering, handover, resetting

urlpatterns = [
    path("register", entering.register, name="register"),
    path("sign-in", entering.SignIn.as_view(), name="sign-in"),
    path("sign-out", entering.sign_out, name="sign-out"),
    path("account", account.account, name="account"),
    path("account/password", account.ChangePassword.as_view(), name="change-password"),
    path("account/delete", account.delete, name="delete-account"),
    path("account/forgot", resetting.forgot, name="forgot-password"),
    path("account/reset/<uidb64>/<token>", resetting.Reset.as_view(), name="reset-password"),
    path("account/device", handover.offer, name="offer-handover"),
    path("account/device/<str:key>", handover.accept, name="accept-handover"),
]
