"""A folder with a package, a data file and a requirement.

krt deploy nearest nearest/
krt invoke nearest '{"latitude": 48.9, "longitude": 2.4}'
"""

import time

from atlas import Atlas

# What happens at import happens once in each worker, and not in each call.
ATLAS = Atlas()
LOADED_AT = time.time()


def handler(event):
    return {"city": ATLAS.nearest(event["latitude"], event["longitude"]), "loadedAt": LOADED_AT}
