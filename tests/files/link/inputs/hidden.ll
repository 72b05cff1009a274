@shared = external hidden global i8
