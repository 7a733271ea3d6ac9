"""How time grows from 1,000 nodes to 10,000, and how soon a grid that is too wide is refused. Over HTTP, on SQLite.

python -m benchmarks.growth
"""

import random
import statistics
import time

from benchmarks import classroom

SIZES, REPEATS = (1_000, 10_000), 5
SHAPES = {"chain": lambda node: node - 1, "binary tree": lambda node: (node - 1) // 2}


def node(name, parents, chooser):
    chances = (round(chooser.uniform(0.05, 0.95), 3) for _ in range(2 ** len(parents)))
    return {"name": name, "states": ["0", "1"], "parents": parents, "cpt": [[chance, 1 - chance] for chance in chances]}


def tree(name, size, parent_of):
    chooser = random.Random(name)
    return {"name": name, "nodes": [node(f"X{n}", [f"X{parent_of(n)}"] if n else [], chooser) for n in range(size)]}


def grid(side, name="grid"):
    chooser = random.Random(name)
    nodes = [
        node(
            f"G{row}_{column}",
            [f"G{r}_{c}" for r, c in ((row - 1, column), (row, column - 1)) if min(r, c) >= 0],
            chooser,
        )
        for row in range(side)
        for column in range(side)
    ]
    return {"name": name, "nodes": nodes}


def seconds(api, path, body, status):
    started = time.perf_counter()
    reply = api.post(path, json=body)
    assert reply.status_code == status, reply.text
    return time.perf_counter() - started


def stages(api, document):
    path, evidence = f"/networks/teacher/{document['name']}/queries", {document["nodes"][-1]["name"]: "1"}
    return (
        seconds(api, "/networks", document, 201),
        seconds(api, path, {"kind": "marginal", "variables": ["X0"], "evidence": evidence}, 200),
        seconds(api, path, {"kind": "marginals", "evidence": evidence}, 200),
    )


def main():
    with classroom.running("SQLite") as server, server.api(server.add_user("teacher", "staff")) as api:
        print("| Shape | Step | 1,000 nodes | 10,000 nodes | Growth |\n|---|---|--:|--:|--:|")
        for shape, parent_of in SHAPES.items():
            runs = [
                [stages(api, tree(f"{shape[0]}-{size}-{repeat}", size, parent_of)) for repeat in range(REPEATS)]
                for size in SIZES
            ]
            for stage, step in enumerate(("import", "first query", "all marginals")):
                small, large = (statistics.median(run[stage] for run in of_size) * 1000 for of_size in runs)
                print(f"| {shape} | {step} | {small:,.0f} ms | {large:,.0f} ms | {large / small:.1f}× |")
        print()
        for query in ({"kind": "marginal", "variables": ["G59_59"]}, {"kind": "marginals"}):
            seconds(api, "/networks", grid(60, query["kind"]), 201)
            refusal = seconds(api, f"/networks/teacher/{query['kind']}/queries", query, 422)
            print(f"A 60 × 60 grid's first {query['kind']} query is refused in {refusal:.2f} s.")


if __name__ == "__main__":
    main()
