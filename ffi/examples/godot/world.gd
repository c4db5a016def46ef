# The game's part: bodies that walk, the weather, a raider and a player. Tacit only decides.
extends Reference

const Tacit = preload("res://tacit.gd")
const SPEEDS = {Tacit.Order.GO_TO: 1.4, Tacit.Order.FLEE: 4.5}
const RAIN_HOURS = [16.5, 18.0]
const RAID_HOURS = [19.0, 19.5]
const RAIDER_LEVEL = 30
const RAIDER_SEEN_METRES = 25.0
const GESTURE_SEEN_METRES = 8.0


class Person:
	var position = null
	var goal = Vector2()
	var order = 0
	var activity = 0
	var place = -1
	var talking = false
	var crouched_ms = -1000


signal gestured(citizen, meaning, towards)
signal threatened(citizen)

var tacit = Tacit.new()
var people = []
var places = []
var hour = 0.0
var now_ms = 0
var raining = false
var raider = null
var player = Vector2()
var _walking = {}
var _threatened = {}


func open(path):
	if not tacit.open(path):
		return false
	var info = tacit.native("town_info")
	for _citizen in info[Tacit.Info.CITIZENS]:
		people.append(Person.new())
	for place in info[Tacit.Info.PLACES]:
		places.append(tacit.native("town_place", [place]))
	player = middle()
	tacit.tell(Tacit.Fact.TIME, 0, 0)
	return true


# Metres, with north up the screen.
static func metres(x, y):
	return Vector2(x, -y) / 100.0


# The square of the first district.
func middle():
	return metres(places[0][Tacit.Place.X], places[0][Tacit.Place.Y])


func step(seconds):
	now_ms += int(seconds * 1000)
	_change_weather()
	_raid(seconds)
	_walk(seconds)
	var intents = tacit.step(seconds)
	for at in range(0, intents.size(), Tacit.Intent.SIZE):
		_obey(intents, at)
	var beats = tacit.native("gestures_step", [now_ms])
	for at in range(0, beats.size(), Tacit.Beat.SIZE):
		if beats[at + Tacit.Beat.KIND] == Tacit.CROUCH:
			people[beats[at + Tacit.Beat.CHARACTER]].crouched_ms = now_ms
	hour = tacit.native("town_info")[Tacit.Info.TIME] / 3600.0


# The player's crouch key. Two in a row are a hello.
func crouch():
	var meaning = tacit.native("gestures_read", [now_ms, Tacit.CROUCH, Tacit.MEETING])
	if meaning != Tacit.Meaning.NONE:
		_show(meaning, Tacit.PLAYER, player)


func near(point, reach):
	var found = []
	for citizen in people.size():
		var position = people[citizen].position
		if position != null and position.distance_to(point) < reach:
			found.append(citizen)
	return found


func _show(meaning, by, point):
	for citizen in near(point, GESTURE_SEEN_METRES):
		if citizen != by:
			tacit.tell(Tacit.Fact.SAW, citizen, meaning, by)


func _obey(intents, at):
	var citizen = intents[at + Tacit.Intent.CITIZEN]
	var person = people[citizen]
	person.order = intents[at + Tacit.Intent.ORDER]
	person.activity = intents[at + Tacit.Intent.ACTIVITY]
	person.place = intents[at + Tacit.Intent.PLACE]
	person.talking = intents[at + Tacit.Intent.TALKING_WITH] != Tacit.NONE
	if person.place != Tacit.NONE:
		person.goal = metres(intents[at + Tacit.Intent.X], intents[at + Tacit.Intent.Y])
		if intents[at + Tacit.Intent.MARKER] == Tacit.NONE:
			person.goal += Vector2(2, 0).rotated(citizen)
	if person.position == null:
		person.position = person.goal
	if person.order in SPEEDS:
		_walking[citizen] = person
	else:
		_walking.erase(citizen)
	var meaning = intents[at + Tacit.Intent.GESTURE]
	if meaning != Tacit.Meaning.NONE:
		tacit.native("gestures_start", [now_ms, citizen, meaning])
		emit_signal("gestured", citizen, meaning, intents[at + Tacit.Intent.TOWARDS])
		if meaning == Tacit.Meaning.DANGER:
			_show(meaning, citizen, person.position)


func _walk(seconds):
	for citizen in _walking.keys():
		var person = _walking[citizen]
		if not person.talking:
			person.position = person.position.move_toward(person.goal, SPEEDS[person.order] * seconds)
		if person.position == person.goal:
			_walking.erase(citizen)
			tacit.tell(Tacit.Fact.ARRIVED, citizen)


func _is_during(hours):
	return fmod(hour, 24) >= hours[0] and fmod(hour, 24) < hours[1]


func _change_weather():
	if raining != _is_during(RAIN_HOURS):
		raining = not raining
		tacit.tell(Tacit.Fact.WEATHER, 0, Tacit.Weather.RAINY if raining else Tacit.Weather.PLEASANT)


func _raid(seconds):
	var seen = []
	if _is_during(RAID_HOURS):
		raider = middle() + Vector2(-60, 0) if raider == null else raider + Vector2(2, 0) * seconds
		seen = near(raider, RAIDER_SEEN_METRES)
	else:
		raider = null
	for citizen in seen:
		var person = people[citizen]
		if not citizen in _threatened:
			_threatened[citizen] = true
			tacit.tell(Tacit.Fact.THREAT, citizen, RAIDER_LEVEL)
			emit_signal("threatened", citizen)
		if person.order == Tacit.Order.BREAK_AWAY:
			person.position += raider.direction_to(person.position) * SPEEDS[Tacit.Order.FLEE] * seconds
	for citizen in _threatened.keys():
		if not citizen in seen:
			_threatened.erase(citizen)
			tacit.tell(Tacit.Fact.SAFE, citizen)
