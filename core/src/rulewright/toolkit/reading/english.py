"""The English that the reader knows. Words are in lower case, with no apostrophes."""

from collections.abc import Iterator
from enum import Enum


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _phrases(phrases: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in phrases.split(","))


# Who speaks.

FIRST_PERSON = _set("i ill im id ive we lets imma ima")
THIRD_PERSON = _set("he she they hes shes")
PERSONS = FIRST_PERSON | THIRD_PERSON
OTHER_PEOPLE = _set(
    """you youre youll youd u somebody someone anybody anyone everybody everyone nobody who it there
    theres yall guys whoever"""
)
ONESELF = _set("me myself self himself herself themselves themself")
PRONOUNS = _set("him her it them you")
CROWD = _set("everyone everybody all both each enemies foes party")

# How a sentence is put together.

JOINERS = _set("and then so but or plus lol lmao haha xd")
SUBORDINATORS = _set(
    """because cause cuz coz bc since while whilst when whenever where though although until till
    til before after once which who whether"""
)
CONDITIONS = _set("if unless otherwise provided assuming depending")
BEFORE_AN_IDLE_IF = _set(
    "know see sorry apologies wonder wondering as even me sure ask asking check checking idk"
)
"""`Let me know if that is wrong` sets no condition."""
QUESTION_WORDS = _set(
    """can could does do did is are am was should would will may shall how what whats why which who
    whos where when any anyone"""
)
QUESTION_STARTS = _phrases("do i, do we, can i, could i, should i, am i, does it, does that")
ASKS_FROM_THE_START = _set("does did how whats why should")
REPORTING = _set(
    "that said say says thought wish hope hoping knew know told believe remember last time"
)
"""What follows one of these is reported, not done."""
ARTICLES = _set("a an the my")
DETERMINERS = _set("a an the this that these those my his her their our your its another some")
AIMS = _set("on at to onto into against toward towards upon targeting target targets vs versus")
INSTRUMENTS = _set("with w using via")
PREPOSITIONS = (
    AIMS | INSTRUMENTS | _set("for from in of by as like over behind beside near past through")
)
STATEMENT_VERBS = _set(
    """might may is isnt was wasnt are arent were would wouldnt could should can cant does doesnt
    did didnt has hasnt had have seems sounds looks feels costs needs works changes means gives
    makes deals takes only still hurt hurts missed misses sucks"""
)
"""After a verb or a skill, one of these shows that it is only being talked about."""

# Whether it is meant.

NEGATIONS = _set(
    "not never dont doesnt didnt wont cant cannot couldnt shouldnt wouldnt isnt arent without nor"
)
MUSING = _set(
    """was were would id youd could should might may had have ive has nearly almost thinking thought
    considering considers consider tempted debating plan planning plans wish hope hoping hoped
    forgot meant wanted supposed saving remind remember remembers said says told tells tell asks
    asked suggest suggests recommend threatens pretends imagine whether how why what about love hate
    rather nobody torn cancel"""
)
HEDGES = _set("maybe perhaps probably possibly prob probs leaning")
OPEN_CHOICES = _phrases("whichever, whoever, whomever, either, one of, any of")
WEAK_MUSING = _set("had have has ive id should how what about why tell")
"""With a skill and a target beside it, one of these is no proof of talk."""
OTHER_TIMES = _phrases(
    """later, tomorrow, eventually, someday, yesterday, earlier, one day, at some point, next turn,
    next round, next chapter, next night, next time, last turn, last round, last chapter, last
    night, last time, last game, last fight, last week, every turn, every time, ago"""
)
NOT_NOW = (*NEGATIONS, *OTHER_TIMES, "nobody", "was", "were", "would")
_YOU_CHOOSE = _phrases(
    "you choose, you pick, you decide, your call, your choice, up to you, flip a coin"
)
WAVERING = _YOU_CHOOSE + _phrases(
    """cant decide, not sure now, not so sure, not sure which, not sure who, which would you, what
    would you, one of those, tentative, tentatively, provisional, pending, may change, might
    change, wrong thread, wrong window, backup, fallback, posting for, on behalf, for example"""
)
"""Even beside an action, one of these leaves it open."""
MY_ACTION = _phrases(
    """thats my action, thats my move, thats my turn, is my action, as my action, for my action,
    for my turn, what do i roll, what should i roll, do i roll for that, need a roll"""
)
"""The post has an action, even if the rules have no verb for it."""
LEAVING_IT_TO_THE_GM = _YOU_CHOOSE + _phrases(
    """whichever, wherever, whatever, doesnt matter which, i trust you, pick for me, choose for me,
    decide for me, for me please, surprise me, same as last, same as before, same again, do the
    same, the usual, at random, randomly, dealer choice, put me down, split them, with the majority,
    same target, same thing, lot decide, guys decide, all decide, abstain, abstaining, no
    preference, either is fine, either works, dont mind which, gm choice, gm call, gm pick, gm
    picks, gm decides, you think best, you think is best, you know best, better than i do, your
    judgement, your judgment, either way, go along, everyone else, autopilot, npc me, play me, play
    for me, act for me, something sensible, something useful, you like, you see fit, auto
    assign, ditto, do what, with the group, follow the group, the other one"""
)
DISCLAIMERS = _phrases(
    """not an action, no vote from me, not my action, not my move, not my turn, no action yet,
    flavour only, flavor only, just flavour, just flavor, still thinking, still deciding, still
    working out, thinking out loud, thinking aloud, thinking ahead, not final, hypothetically, just
    kidding, not locking, not attacking yet, not acting yet, dont lock, dont do anything, say the
    word, only asking, just asking, just checking, placeholder, just testing, dont hold me, ill
    write it"""
)
POSTPONEMENTS = _phrases(
    """action to follow, move to follow, turn to follow, post to follow, turn coming, move coming,
    action coming, post coming, will post, ill post, real post, ill think, need to think, sleep
    on"""
)
REQUESTS = (
    *_phrases("for me, please, pls, plz, mind if i"),
    *(f"{can} i {verb}" for can in ("can", "could") for verb in ("have", "get", "take", "try")),
    *(
        f"{verb} {who}"
        for verb in ("can", "could")
        for who in ("you", "staff", "the gm", "the mod")
    ),
)
ASKING_TO_BE_TOLD = _phrases(
    """clarify, confirm, explain, tell, remind, know, whether, what, how, why, when, dont, not,
    never, next time"""
)
ONE_MORE = _phrases("also, edit, eta, ps, forgot, afterwards, too, for me, from now on")
COURTESIES = _phrases("sorry, sry, thanks, thx, ty, cheers, hi, hey, hello, bye, gg")
ADDITIONS = _phrases("also, too, edit and, forgot")
CORRECTIONS = _phrases(
    "edit, eta, ebwop, correction, actually, no wait, wait no, i mean, i meant, oops, whoops"
)
REPLACEMENTS = _phrases(
    """instead, make that, make it, change that, change my, changing my, changed my, changing to,
    change to, switch that, switching to, forget the, second thought, second thoughts, change of
    plan, change of plans"""
)
DELAYS = _phrases("hang on, hold on, not yet, this yet, dont process, dont count, dont run")
"""After `EDIT:` or `actually`, one of these takes an action back."""
PROPOSALS = _phrases("deal, truce, interested, agreed, you in, sound good, what do you say")
"""As a question, one of these makes a post an offer."""
VAGUE = _set("other rest wherever whatever whoever whichever something someone somewhere")
RETRACTIONS = _phrases(
    """scratch that, scratch the, scrap that, strike that, cancel, never mind, nevermind, nvm,
    ignore that, ignore this, ignore the above, disregard, forget that, take that back, undo,
    retract, hold that, hold off, belay that, dont do that"""
)
IDIOMS = {
    **{
        f"{verb} me{how}": "please ill"
        for verb in ("mark", "set", "put", "count")
        for how in (" down as", " as", " to", " on")
    },
    "mark me": "please ill",
    **{
        f"{verb} {whose} {time}": "will"
        for verb in ("spend", "spends", "spending")
        for whose in ("my", "his", "her", "the", "this")
        for time in ("turn", "round", "night", "chapter")
    },
    "one of the": "the",
    "all but": "except",
    "everything but": "except",
    "anything but": "except",
    "anyone but": "except",
    "vote against": "dont vote",
    "gotta run": "bye",
    "should that": "if that",
    "should it": "if it",
    "one of you": "somebody",
    "get back to you": "will post",
    "or else": "otherwise",
    "go into": "enter",
    "goes into": "enters",
    "going into": "entering",
    "id like to": "i will",
    "id love to": "i will",
    "would like to": "will",
    "might as well": "will",
    "may as well": "will",
    "have to": "will",
    "has to": "will",
    "ill have": "ill",
    "let me": "ill",
    "lets roll": "okay",
    "play my turn": "post",
    "take my turn": "post",
    "go after": "go for",
    "goes after": "goes for",
    "going after": "going for",
    "im thinking": "maybe i",
    "if so": "otherwise",
    "wish to": "will",
    "lemme": "ill",
    "had better": "will",
    "id better": "ill",
    "n": "and",
    "why not": "so",
    "no choice but to": "so ill",
    "instead of": "without",
    "rather than": "without",
    "only if": "unless",
    "if not": "otherwise",
    "failing that": "otherwise",
    "as long as": "provided",
    "so long as": "provided",
    "should he": "if he",
    "should she": "if she",
    "if possible": "please",
    "if i can": "please",
    "if i may": "please",
    "if thats ok": "please",
    "if thats okay": "please",
    "if thats alright": "please",
    "if thats allowed": "please",
    "if you please": "please",
    "if you dont mind": "please",
    "if nobody minds": "please",
    "if no one minds": "please",
    "if nobody else wants it": "please",
    "if no one else wants it": "please",
    "i say we": "we",
    "i vote we": "we",
    "one of my": "my",
    "thank you": "thanks",
    "after that": "then",
    "followed by": "then",
    "right away": "now",
    "straight away": "now",
    "as well": "too",
    "of course": "okay",
    "i guess": "okay",
    "i think": "okay",
    "i suppose": "okay",
}
"""Turns of phrase, and the plainer words that they are read as."""

# Words that add nothing.

CARRIERS = _set(
    """active attempt attempts try tries use uses using used cast casts casting activate activates
    activating activated pop pops popping unleash unleashes unleashing trigger triggers triggering
    declare declares declaring do does doing make makes making take takes taking perform performs go
    goes going enter enters entering spend spends spending burn burns burning set sets setting
    submit submits submitting send sends sending deliver delivers initiate"""
)
"""In `use Overdrive` and `takes a swing`, the second word is the verb."""
FILLERS = _set(
    """ig tbh ngl imo btw ok okay k kk alright right well now first second next also
    just finally please pls plz yes yeah yep ya oh ah um hm hmm ugh fine sure anyway anyways sorry
    sry hi hey hello gm mod ooc ic again still tonight today instead too thanks thx ty cheers here
    edit eta actually oops afterwards afterward meanwhile otherwise guess def gg obviously
    definitely nope nah eh meh welp aight yolo basic simple normal regular quick"""
)
HELPERS = _set(
    """action will shall am be is gonna going to want wanna choose chooses decide decides decided
    try tries trying attempt attempts attempting proceed proceeds opt opts elect elects gotta ahead
    time better"""
)
"""They stand between a subject and its verb."""
SMALL_NOUNS = _set(
    """action actions active ability power skill spell item card character assist assists slot turn
    round chapter night one ones points point pts pt attribute attributes row form time seconds
    second secs sec s minute minutes vp ap hp en dmg damage whole entire full rest directly direct
    face head weapon blade sword arrow bolt shot blow place places spot spots check choice pick move
    free its thats itll same other all everything anyone anybody"""
)
BODY_PARTS = _set(
    """face head skull jaw throat neck chest ribs back side flank gut arm arms hand hands leg legs
    knee knees knuckles eye eyes feet way direction wound wounds shoulder spine belly heart snout
    nose ankle ankles shins hide body armour armor shield slot house door active"""
)
SMALL_WORDS = (
    FILLERS | DETERMINERS | PREPOSITIONS | SMALL_NOUNS | _set("be will is it up out off down")
)
FUNCTION_WORDS = (
    SMALL_WORDS
    | FIRST_PERSON
    | THIRD_PERSON
    | OTHER_PEOPLE
    | PRONOUNS
    | CROWD
    | NEGATIONS
    | STATEMENT_VERBS
    | QUESTION_WORDS
    | HELPERS
    | JOINERS
    | _set("no off down back get got let see new old two guy man bit lot good bad last more way")
)
"""None of them is ever short for a name."""

NUMBERS = {
    word: number
    for number, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve".split()
    )
} | {"fifteen": 15, "twenty": 20, "thirty": 30, "fifty": 50}
EVERYTHING = _set("all everything rest remaining remainder every max")
QUANTITIES = EVERYTHING | _set(
    """both half third quarter few several couple pair dozen most many lots bunch double triple
    thrice thirteen fourteen sixteen seventeen eighteen nineteen forty sixty seventy eighty ninety
    hundred thousand million"""
)
"""They say how many, and are not read as numbers."""
TOTALS = _set("left total leaves leaving brings puts now remaining spent thats from keep saving")
"""A number beside one of these is only bookkeeping."""
LEAVING_OUT = _set("except besides excluding")
EACH = _set("each apiece")
EXCEPTIONS = _phrases("but, minus, less, leaving, keep, keeping, save, apart from, bar")
ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4}

# Labels, as in `Action: ...`.

ACTION_LABELS = _set("action actions active skill spell free turn order ability command decision")
LIST_LABELS = _set(
    """inventory inv items skills spells weapon weapons armor armour gear equipment equipped hp en
    vp health status sheet hand board field unspent cooldowns cooldown carrying pack bag notes
    suggestions suggestion ideas options questions reads recap summary claims claim wishlist
    reminder costs reference"""
)
"""What follows one of these is a list of things, and not of actions."""
LEFT_BLANK = _phrases(
    "none, no, na, n, nothing, nil, nope, stay, staying, saving it, saving, not yet, not this turn"
)

# Verbs.

EVERYDAY_VERBS = _set(
    """pass wait move use take go back next nothing order stay ready away drop give put get do end
    head run rest hold keep leave turn make try look see pick choose help start stop call say tell
    ask check add set lead draw cut spend aim watch clean reveal always down"""
)
"""Even where one is a game's own verb, it also begins ordinary talk."""
IDLE_VERBS = _set(
    """look glance stare glare eye watch see study regard peer gaze tell say call ask shout yell
    whisper mutter taunt grin smile laugh nod wink wave think wonder know like love hate hear notice
    spot remember face sit stand wait point gesture sigh frown snarl growl hope bet feel need want
    miss be am is was have has had got thank stay sniff leave read reread draw drew circle keep save
    hold swear curse reload check ignore admire duck hide listen count eyeball size consider mock
    salute bow"""
)
"""A sentence with one of these does nothing to the name in it."""
OPINIONS = _set(
    """agree disagree promise mean suppose believe reckon forget understand apologise apologize
    appreciate assume expect doubt dare enjoy post write owe live refuse blame mind trust regret
    havent misread"""
)
DESCRIBING = STATEMENT_VERBS - _set("can takes gives makes only still")
PRAISE = _set("nice good great lucky awesome")
POINTING = PRAISE | _set("that this your bad poor")
"""A verb or a skill after one of these is a thing that is being talked about."""
PAST_CARRIERS = _set("used activated popped")
INTERJECTIONS = _set("wait next back go look stop nothing")
BELONGINGS = _set(
    """partner partners friend friends buddy buddies ally allies companion pet summon minion target
    attacker killer voter voters wagon neighbour neighbor lover replacement teammate mate pick"""
)
"""`Bo's partner` is somebody other than Bo."""
HOW_LONG = _set("for this next over all today tonight tomorrow starting")
CHOICES = _set("left right first second third former latter option door top bottom")
"""A post of a few words with one of these picks something, and does not say what."""
VAGUE_VERBS = _set("defend defends defending")
BLOWS = _set("attack hit strike swing blow shot incoming whatever anything everything it that")
"""What a block or a dodge may be aimed at."""
REAL_LIFE = _set("bed work dinner lunch breakfast school exam exams holiday irl phone thread game")
"""A verb that has one of these beside it, and no name, may not be the game's."""
ATTEMPTS = _phrases("try to, tries to, attempt to, attempts to")
RECEIVING = _phrases("gets, eats, can have, can eat, meet")
"""In `Bo gets a Fireball`, it is not Bo who acts."""
LINKS = _set("gets goes comes go come both")
"""They stand between a name and its verb in `the Inkworks gets my vote`."""
KIN = dict.fromkeys(("dog", "dogs", "doggo", "mutt", "pup", "puppy"), ("hound", "wolf"))
"""What people call a creature in place of its name."""
PREFERENCES = _phrases(
    "me, mine, pick, choice, vote, is good, sounds good, looks good, best, fine, prefer, please"
)

COMMON_WORDS = {
    "attack": """atk, att, strike, hit, slash, stab, swing, shoot, fire, smash, bash, whack, smack,
        slam, cut, slice, chop, hack, thrust, punch, kick, charge, blast, snipe, loose, finish,
        finish off, go for, open fire, take out, take down, lash out, lay into, clobber, lunge,
        pounce, ram, skewer, impale, cleave, lob, bite, claw, headbutt, engage, target, zap, bonk,
        pummel, kill, batter, drive, plunge, bring down, unload""",
    "use": "cast, activate, unleash, pop, invoke, channel, trigger, perform",
    "pass": "skip, skip me, skip my turn, do nothing, no action, sit out, sit this one out",
    "vote": "vote for, my vote, pick, choose",
    "block": "guard, parry, defend, brace",
    "dodge": "evade, sidestep, duck",
    "discard": "toss, bin, dump, ditch, throw away, throw out, get rid of, chuck, pitch, trash",
    "buy": "purchase",
}
"""Other words for verbs that many games have."""

_PAST = {
    "shoot": "shot",
    "strike": "struck",
    "swing": "swung",
    "take": "took",
    "drink": "drank",
    "throw": "threw",
    "leave": "left",
    "go": "went",
    "flee": "fled",
    "buy": "bought",
    "sell": "sold",
    "give": "gave",
    "pay": "paid",
    "bring": "brought",
    "choose": "chose",
    "spend": "spent",
    "drive": "drove",
    "run": "ran",
    "fall": "fell",
    "say": "said",
    "tell": "told",
    "see": "saw",
    "sit": "sat",
    "stand": "stood",
    "think": "thought",
    "know": "knew",
}


class Form(Enum):
    PLAIN = "attack"
    THIRD = "attacks"
    GERUND = "attacking"
    PAST = "attacked"


def forms_of(verb: str) -> Iterator[tuple[str, Form]]:
    """How a verb may be spelt. Some of these are not English, which does no harm."""
    yield verb, Form.PLAIN
    yield f"{verb}s", Form.THIRD
    yield f"{verb}es", Form.THIRD
    for stem in (verb, verb.removesuffix("e"), verb + verb[-1:]):
        yield f"{stem}ing", Form.GERUND
        yield f"{stem}ed", Form.PAST
    if verb.endswith("y"):
        yield f"{verb[:-1]}ies", Form.THIRD
        yield f"{verb[:-1]}ied", Form.PAST
    if verb in _PAST:
        yield _PAST[verb], Form.PAST


def has_a_tense(verb: str) -> bool:
    return verb in _PAST.values() or (verb.endswith(("s", "ed")) and not verb.endswith("ss"))


IDLE_FORMS = frozenset(form for verb in IDLE_VERBS for form, _ in forms_of(verb))
SIGNS_OF_TALK = NEGATIONS | MUSING | DESCRIBING | IDLE_FORMS | POINTING - {"that", "this"}
