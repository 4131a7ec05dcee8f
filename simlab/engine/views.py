"""The engine's records for kernels that are not handed them: at an address, or on the stack."""

from simlab.compiler.pointers import viewer
from simlab.compiler.scratch import blank_maker
from simlab.engine.records import ANY_BOT, ANY_COMPONENTS, ANY_STATE, SCORES

state_at = viewer(ANY_STATE)
components_at = viewer(ANY_COMPONENTS)
bot_at = viewer(ANY_BOT)
blank_scores = blank_maker(SCORES)
