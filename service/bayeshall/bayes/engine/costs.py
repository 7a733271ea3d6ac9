"""Every number that prices a plan, or chooses between two. None of them changes an answer.

The engine counts its work and never times it, so a question always gets the same plan. A unit of work is about a
nanosecond of one core. Measure any change here with benchmarks/engine_beside.py.
"""

from bayeshall.errors import TooExpensive
from bayeshall.limits import Limits

# The work of planning
PLAN_NODE = 1_000  # finding a node and cutting its CPT down to the evidence
PLAN_MENTION = 1_500  # in a min-weight order, for each mention of a node
PLAN_FACTOR = 4_000  # putting a factor in its bucket
PLAN_PAIR = 700  # weighing two factors as a pair
PLAN_PROPAGATION = 50_000  # planning and running belief propagation, for each node
PLAN_CALIBRATION = 25_000  # for each node of a calibrated tree
PREPAID = 500_000  # planning during a run is charged for this far ahead

# The work of running
QUESTION = 20_000
STEP = 4_000  # one numpy call
LOOKUP_STEP = 2_000  # one in a calibrated tree
WIDE_INPUT = 12_000  # for each factor of a step in wide numbers
WIDE_CELL = 12
MAXIMUM_INPUT = 5_000  # for each factor of a step that takes maxima in plain floats, with its traceback
MAXIMUM_CELL = 5
ROW = 40  # of a joint posterior
STATE = 100  # of each node's own posterior
CHOICE = 15_000  # choosing a node's state
DRAW = 15
LOOKUP = 10  # of a weight for one sample

# Memory
CELL_BYTES = 16  # a wide number, the larger kind
FACTOR_BYTES = 1_500
QUESTION_BYTES = 16_384
ROW_BYTES = 96
NODE_BYTES = 600
SUMMING_BYTES = 2**18
WEIGHT_BYTES = 200  # in a traceback: a wide number from each factor, and their product
WORK_PER_BYTE = 8  # a plan holds a byte for this much work of planning it
SLICE_CELLS = 2**15  # wide products and samples are worked on in slices of this size
SMALLEST_SLICE = 256
KEPT_PRODUCT = 2_048  # cells of the largest product that MAP keeps for its way back

# When a way of working pays
SMALL_BLOCK = 300  # cells that take as long as starting a numpy call
ONE_BLOCK_FACTORS, ONE_BLOCK_WORK = 12, 12_000  # factors, and cells × factors, of a question that needs no order
TREE_BLOCK = 1_000  # more in a junction tree, where a block's CPTs are multiplied in advance
TREE_RUNS, CALIBRATED_RUNS = 20, 400  # how many runs of each tree the search for its order counts on
EINSUM_WORK = 1_600  # cells × factors, above which matrix products beat einsum
EINSUM_WORK_ONCE = 12_000  # the same, where a plan runs once and so must repay the pairing
TALL_STACK, SMALL_MATRICES = 100, 64  # so many matrix products, of at most so many cells each, go cell by cell
SUMMING_MATRIX_CELLS = 8_192
WORTH_FREEING = 2**12  # cells in a step
WORTH_TRACKING_MEMORY = 250_000  # work on cells, in a whole schedule
WORTH_SEARCHING = 200_000  # work for each factor, above which a question searches for a better order
WORTH_FORESEEING = 500_000  # work of a question, above which its findings are first looked at for underflow
WORTH_CHECKING_EVIDENCE = 1_000_000  # cells, above which a wide run first asks if the evidence is possible
MIN_WEIGHT_CELLS = 2**22  # min-weight gives up at a factor this large
MIN_WEIGHT_CELLS_PER_NODE = 200  # and is good enough for a whole network below this
LARGEST_SUM, LONGEST_SUM = 2**14, 50  # cells, and CPTs, of a sum that is done in advance
FEW_TARGETS = 8  # MAP can carry this many through sums in the network's order
LARGE_NETWORK = 150  # nodes
SMALL_PART_SHARE, SMALL_PART_NODES = 0.42, 250
SMALL_TREE_CELLS, SMALL_TREE_CELLS_PER_NODE = 60_000, 300  # a junction tree is small if within either
LOOKUPS_PER_NODE = 6_000  # cells in all the steps of a calibrated tree, above which elimination is quicker
LAYOUT_CELLS, LAYOUT_CELLS_PER_NODE = 150_000, 200  # room for its indexes
EXAMPLES, EXAMPLE_CELLS = 1_024, 2**18  # the most samples, and states in all, kept to show that evidence is possible
KEPT_CELLS, KEPT_CELLS_PER_NODE = 16_000, 60  # room for the messages that a junction tree keeps

# Many rows of evidence at once
PLAN_BATCH = 100_000  # planning a batch, for each node
PLAN_SPLIT = 25_000  # weighing whether to split one, for each node
RUN_BATCH = 15_000  # the numpy calls of one pass over a chunk of it, for each node
ROW_CODE = 5  # reading one row's state of a node
ROW_CELL = 2  # picking or counting a cell of a CPT for one row
CHUNK_ROWS = 2_048
CHUNK_BYTES = 2**26

ADVICE = "Ask about fewer variables, observe more of the nodes between them, or use a network with fewer loops."


class Budget:
    """Planning may take a sixteenth of the limit on a query's cost, or a few milliseconds if that is more."""

    __slots__ = ("limits", "spent")

    def __init__(self, limits: Limits) -> None:
        self.limits, self.spent = limits, 0

    def spend(self, work: int) -> None:
        self.spent += work
        limit = self.limits.max_query_cost
        if self.spent > limit or (self.spent > 3_500_000 and self.spent * 16 > limit):
            raise self.refusal()

    def refusal(self) -> TooExpensive:
        return TooExpensive(
            f"No plan for this query was found within the limit of {self.limits.max_query_cost:,} on its cost"
            f" (BAYESHALL_MAX_QUERY_COST). {ADVICE}",
            limit="max_query_cost",
        )
