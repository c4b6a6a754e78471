"""Writes GRIB files with ecCodes, and says what it reads in them. The request is JSON on standard input."""

import base64
import json
import sys

import eccodes
import numpy as np

MISSING = 9999.0


def write(output, sample, keys, repack=None, values=None, holes=False):
    message = eccodes.codes_grib_new_from_samples(sample)
    for key, value in keys.items():
        eccodes.codes_set(message, key, value)
    if keys.get("Ni"):
        at = np.arange(keys["Ni"] * keys["Nj"])
        noise = np.random.default_rng(1).normal(size=at.size)
        field = 20 * np.sin(at / 37) + noise * (at % 200 < 120) if values is None else np.full(at.size, float(values))
        if holes:
            eccodes.codes_set(message, "bitmapPresent", 1)
            field[(at % 7 == 3) | (at % 100 > 80)] = MISSING
        eccodes.codes_set_values(message, field)
    for key, value in (repack or {}).items():
        eccodes.codes_set(message, key, value)
    eccodes.codes_write(message, output)


def encoded(values):
    return base64.b64encode(np.asarray(values, "<f8").tobytes()).decode()


def fields(path, keys, places):
    with open(path, "rb") as source:
        while message := eccodes.codes_grib_new_from_file(source):
            values = eccodes.codes_get_values(message)
            arrays = {"values": np.where(values == MISSING, np.nan, values)}
            for name in ["longitudes", "latitudes"] if places else []:
                arrays[name] = eccodes.codes_get_array(message, name)
            facts = {key: eccodes.codes_get(message, key) for key in keys}
            yield {"facts": facts, "arrays": {name: encoded(array) for name, array in arrays.items()}}


request = json.load(sys.stdin)
for path, messages in request.get("write", {}).items():
    with open(path, "wb") as output:
        for message in messages:
            write(output, **message)
eccodes.codes_grib_multi_support_on()
json.dump([list(fields(path, request["keys"], request["places"])) for path in request.get("read", [])], sys.stdout)
