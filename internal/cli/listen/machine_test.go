package listen

import (
	"fmt"
	"net"
	"testing"
)

func TestAnAddressOnTheLoopbackInterfaceIsNeverOfferedToOtherDevices(t *testing.T) {
	wsl := []net.Interface{{Name: "10.255.255.254", Flags: net.FlagRunning | net.FlagLoopback}, {Name: "172.20.1.2", Flags: net.FlagRunning}}
	got := reachableAddresses(wsl, func(in *net.Interface) ([]net.Addr, error) {
		return []net.Addr{&net.IPNet{IP: net.ParseIP(in.Name), Mask: net.CIDRMask(20, 32)}}, nil
	})
	if fmt.Sprint(got) != "[172.20.1.2]" {
		t.Errorf("got %v", got)
	}
}
