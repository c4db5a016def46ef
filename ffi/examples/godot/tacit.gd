# The script's side of shim.c. The numbers and the order of fields are those of tacit.h.
extends Reference

enum Fact { TIME = 0, WEATHER = 1, ARRIVED = 2, THREAT = 4, SAFE = 5, SAW = 10 }
enum Order { CARRY_ON, GO_TO, FLEE, DO, BREAK_AWAY }
enum Activity { SLEEP = 3, WORK = 4, HIDE = 12, SHELTER = 13 }
enum Weather { PLEASANT = 0, RAINY = 2 }
enum Meaning { NONE = 0, DANGER = 1, HELLO = 7 }
enum Intent { CITIZEN, ORDER, ACTIVITY, PLACE, MARKER, X, Y, TALKING_WITH, GESTURE, TOWARDS, SIZE = 14 }
enum Beat { CHARACTER, KIND, DIRECTION, MEANING, SIZE = 6 }
enum Place { DISTRICT = 1, KIND, X, Y, SHELTERED }
enum Info { TIME = 4, CITIZENS = 6, PLACES = 7 }
const NONE = -1
const PLAYER = -2147483648
const CROUCH = 3
const MEETING = 64
const FULL_VIEW = 255

var _native = GDNative.new()
var _session = 0
var _facts = []


func open(path):
	var file = File.new()
	_native.library = load("res://tacit.gdnlib")
	if file.open(path, File.READ) == OK and _native.initialize():
		_session = _native.call_native("standard_varcall", "town_open", [file.get_buffer(file.get_len())])
	return _session != 0


func close():
	if _session != 0:
		native("town_close")
		_session = 0
		_native.terminate()


func native(function, arguments = []):
	return _native.call_native("standard_varcall", function, [_session] + arguments)


# Queues a fact for the next step.
func tell(kind, citizen, value = 0, other = NONE):
	for word in [kind, citizen, value, other, 0, 0, 0, FULL_VIEW, 0, 0, 0, 0]:
		_facts.append(word)


# Returns the intents that have changed, one after another.
func step(seconds):
	var intents = native("town_step", [PoolIntArray(_facts), int(seconds * 1000000)])
	_facts.clear()
	return intents
