"""What is kept to save time must not outgrow the file."""

import tracemalloc

from bayeshall import formats
from bayeshall.bayes.network import Network, Node


def traced_peak(work):
    # The first call imports the format's module.
    work()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_comment_after_each_row_takes_no_more_memory():
    states = [f"s{state}" for state in range(1_000)]
    start = f"variable A {{ type discrete {{ {' '.join(states)} }}; }} variable B {{ type discrete {{ u v }}; }}"

    def peak(after_row):
        rows = "".join(f"({state}) 0.5, 0.5;{after_row}\n" for state in states)
        data = f"{start} probability (A) {{}} probability (B | A) {{ {rows} }}".encode()
        return traced_peak(lambda: formats.read(data, "a.bif"))

    assert peak(" // a") <= peak("     ")


def test_json_labels_no_state_that_no_row_names():
    network = Network([Node("n" * 100, tuple(map(str, range(5_000))))])
    assert traced_peak(lambda: formats.write(network, "json")) < 20 * len(formats.write(network, "json"))
