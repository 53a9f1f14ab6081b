SECRET_KEY = "only for this test"
ALLOWED_HOSTS = ["shop.example"]
ROOT_URLCONF = "shop.urls"
DATA_UPLOAD_MAX_MEMORY_SIZE = None
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "django.middleware.common.CommonMiddleware",
]
