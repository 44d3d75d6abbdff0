"""The cheapest way to pair the most players, where each cost counts for more than all the later ones together."""

from collections.abc import Mapping
from hashlib import blake2b

Edge = tuple[int, int]

_WEIGHT_BITS = 120  # rustworkx has signed integers of 128 bits, and doubles and adds the weights.
_TIE_BITS = 40


def cheapest_pairs(size: int, costs: Mapping[Edge, tuple[int, ...]]) -> list[Edge]:
    """Pairs of the numbers below `size`, sorted, from those that `costs` lists. No cost may be negative."""
    if not costs:
        return []
    pairs = size // 2
    # One more than a whole matching can spend on each cost.
    bases = [max(column) * pairs + 1 for column in zip(*costs.values(), strict=True)]
    totals = {}
    for edge, parts in costs.items():
        total = 0
        for base, part in zip(bases, parts, strict=True):
            total = total * base + part
        totals[edge] = total
    ceiling = max(totals.values()) + 1
    # The library may settle a tie differently on each run, so a last cost that is fixed for each pair leaves none.
    tie_bits = min(_TIE_BITS, _WEIGHT_BITS - (ceiling * pairs).bit_length())
    edges = [
        (*edge, ((ceiling - total) * pairs << tie_bits) - (_scrambled(edge) >> 64 - tie_bits))
        for edge, total in totals.items()
    ]
    return sorted((min(pair), max(pair)) for pair in _heaviest(size, edges))


def _scrambled(edge: Edge) -> int:
    return int.from_bytes(blake2b(b"%d %d" % edge, digest_size=8).digest())


def _heaviest(size: int, edges: list[tuple[int, int, int]]) -> set[Edge]:
    try:
        import rustworkx  # Slow to import, and most commands pair nobody.
    except ModuleNotFoundError:  # It has no wheel for Windows on Arm, where networkx is installed in its place.
        import networkx

        slow_graph = networkx.Graph()
        slow_graph.add_weighted_edges_from(edges)
        return set(networkx.max_weight_matching(slow_graph, maxcardinality=True))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
