$first = comdat any

@first = weak_odr global i8 0, comdat
