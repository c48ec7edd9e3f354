# Measures polymorphic method calls and attribute traffic in a packet-passing simulation.
class Packet:
    def __init__(self, target, payload):
        self.link = None
        self.target = target
        self.payload = payload


class Station:
    def __init__(self, network):
        self.network = network
        self.head = self.tail = None
        self.held = False
        self.handled = 0

    def is_ready(self):
        return self.head is not None and not self.held

    def accept(self, packet):
        packet.link = None
        if self.tail is None:
            self.head = packet
        else:
            self.tail.link = packet
        self.tail = packet

    def step(self):
        packet = self.head
        self.head = packet.link
        if self.head is None:
            self.tail = None
        self.handled += 1
        self.network.send(self.handle(packet))


class Doubler(Station):
    def handle(self, packet):
        packet.payload = packet.payload * 2 % 1009
        packet.target += 1
        return packet


class Router(Station):
    def handle(self, packet):
        packet.target = packet.payload % len(self.network.stations)
        packet.payload += 3
        return packet


class Gate(Station):
    def __init__(self, network):
        Station.__init__(self, network)
        self.parity = 0

    def handle(self, packet):
        self.parity ^= packet.payload & 1
        packet.target += 1 + self.parity
        self.held = self.parity == 1
        return packet


class Network:
    def __init__(self):
        self.stations = [kind(self) for kind in (Doubler, Gate, Router, Gate, Doubler, Router, Doubler)]

    def send(self, packet):
        self.stations[packet.target % len(self.stations)].accept(packet)

    def run(self, rounds):
        for _ in range(rounds):
            for station in self.stations:
                if station.is_ready():
                    station.step()
                else:
                    station.held = False


network = Network()
for number in range(12):
    network.send(Packet(number, number * 17))
network.run(130000)
print([station.handled for station in network.stations])
