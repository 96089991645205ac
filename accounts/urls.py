from django.urls import path

from accounts.views import account, password_reset, sign_in

urlpatterns = [
    path("register", sign_in.register, name="register"),
    path("sign-in", sign_in.SignIn.as_view(), name="sign-in"),
    path("sign-out", sign_in.sign_out, name="sign-out"),
    path("account", account.account, name="account"),
    path("account/password", account.ChangePassword.as_view(), name="change-password"),
    path("account/sign-out-device", account.sign_out_device, name="sign-out-device"),
    path("account/delete", account.delete, name="delete-account"),
    path("account/forgot", password_reset.forgot, name="forgot-password"),
    path("account/reset/<uidb64>/<token>", password_reset.Reset.as_view(), name="reset-password"),
]
