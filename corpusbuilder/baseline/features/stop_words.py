"""English function words, so that `stop_words = "english"` needs no download."""

_ENGLISH = """
    a an the this that these those each every either neither some any no all both few more most other
    such own same another much many
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    who whom whose which what when where why how here there
    am is are was were be been being have has had having do does did doing
    can could may might must shall should will would cannot
    about above across after against along among around at before behind below between by down during
    for from in into of off on onto out over through to toward towards under until up upon with within without
    and but or nor so yet if because as than though although unless while whether since
    not only very too also just again once then now ever further
    i'm i've i'd i'll you're you've you'd you'll he's he'd he'll she's she'd she'll it's we're we've we'd
    we'll they're they've they'd they'll that's there's isn't aren't wasn't weren't haven't hasn't hadn't
    don't doesn't didn't can't couldn't mustn't shan't shouldn't won't wouldn't
"""

ENGLISH = frozenset(_ENGLISH.split())
