# Watches one game day, plays the player, and says whether the citizens behaved.
extends Reference

const Tacit = preload("res://tacit.gd")

var failures = 0
var _world
var _agenda = [
	[3.0, "_asleep"], [11.0, "_at_work"], [11.5, "_approach"], [11.502, "_crouch"], [11.504, "_crouch"],
	[11.6, "_greeted"], [16.4, "_note_who_is_out"], [17.9, "_sheltering"], [19.5, "_hiding"], [24.0, "_asleep"],
]
var _out_when_dry = 0
var _answered = []
var _threatened = {}


func _init(world):
	_world = world
	world.connect("gestured", self, "_on_gesture")
	world.connect("threatened", self, "_on_threat")


# Returns whether the day is over.
func watch():
	if _world.hour >= _agenda[0][0]:
		call(_agenda.pop_front()[1])
	return _agenda.empty()


func _expect(what, count, whole, least_share):
	var good = count > 0 and count >= least_share * whole
	failures += int(not good)
	var minutes = int(_world.hour * 60)
	print("%02d:%02d %s: %d of %d%s" % [minutes / 60, minutes % 60, what, count, whole, "" if good else " FAILED"])


func _doing(activity, citizens = range(_world.people.size())):
	var found = []
	for citizen in citizens:
		var person = _world.people[citizen]
		if person.order == Tacit.Order.DO and person.activity == activity:
			found.append(citizen)
	return found


func _in_the_open():
	var count = 0
	for person in _world.people:
		var still = person.order == Tacit.Order.DO and person.place != Tacit.NONE
		count += int(not (still and _world.places[person.place][Tacit.Place.SHELTERED]))
	return count


func _asleep():
	_expect("asleep", _doing(Tacit.Activity.SLEEP).size(), _world.people.size(), 0.8)


func _at_work():
	_expect("at work", _doing(Tacit.Activity.WORK).size(), _world.people.size(), 0.3)


func _approach():
	_world.player = _world.people[_doing(Tacit.Activity.WORK)[0]].position + Vector2(2, 0)


func _crouch():
	_world.crouch()


func _greeted():
	var crouched = 0
	for citizen in _answered:
		crouched += int(_world.people[citizen].crouched_ms > 0)
	_expect("returned the player's hello", crouched, _world.near(_world.player, _world.GESTURE_SEEN_METRES).size(), 0)


func _note_who_is_out():
	_out_when_dry = _in_the_open()


func _sheltering():
	_expect("fewer in the open than before the rain", _out_when_dry - _in_the_open(), _out_when_dry, 0.5)


func _hiding():
	_expect("hiding, of those threatened", _doing(Tacit.Activity.HIDE, _threatened).size(), _threatened.size(), 0.7)


func _on_gesture(citizen, meaning, towards):
	if meaning == Tacit.Meaning.HELLO and towards == Tacit.PLAYER:
		_answered.append(citizen)


func _on_threat(citizen):
	_threatened[citizen] = true
