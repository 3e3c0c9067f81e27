#include "chemistry.hpp"

#include <GraphMol/MolOps.h>
#include <GraphMol/PeriodicTable.h>
#include <GraphMol/RWMol.h>
#include <GraphMol/SanitException.h>
#include <GraphMol/SmilesParse/SmilesParse.h>

#include <algorithm>
#include <gromlet/text.hpp>

namespace gromlet::formats {
namespace {

using Bond = RDKit::Bond;

/// RDKit numbers atoms afresh when it removes hydrogens, so each notes its place in the molfile.
const std::string kPosition = "gromletPosition";

struct BondKind {
  Bond::BondType type;
  std::string_view code;  ///< In a molfile.
  const char* name;
  const char* order;
};

constexpr BondKind kBondKinds[] = {
    {Bond::SINGLE, "1", "single", "1"},  {Bond::DOUBLE, "2", "double", "2"},
    {Bond::TRIPLE, "3", "triple", "3"},  {Bond::AROMATIC, "4", "aromatic", "1.5"},
    {Bond::DATIVE, "9", "dative", "1"},  {Bond::QUADRUPLE, "", "quadruple", "4"},
    {Bond::UNSPECIFIED, "", "other", ""}};

/// The last kind stands for all that are not listed.
template <class Key>
const BondKind& kind_with(Key BondKind::*key, const Key& value) {
  return *std::ranges::find(std::begin(kBondKinds), std::end(kBondKinds) - 1, value, key);
}

void perceive(RDKit::RWMol& molecule) {
  if (molecule.getNumHeavyAtoms() < molecule.getNumAtoms()) {
    RDKit::MolOps::RemoveHsParameters keeping;
    keeping.showWarnings = false;
    keeping.updateExplicitCount = true;
    RDKit::MolOps::removeHs(molecule, keeping, /*sanitize=*/false);
  }
  RDKit::MolOps::sanitizeMol(molecule);
}

void set_atom_labels(const RDKit::Atom& atom, FieldTable& nodes) {
  const bool is_in_ring = atom.getOwningMol().getRingInfo()->numAtomRings(atom.getIdx()) > 0;
  nodes.set("element", RDKit::PeriodicTable::getTable()->getElementSymbol(atom.getAtomicNum()),
            Hint::kLabel);
  nodes.set("degree", std::to_string(atom.getDegree()), Hint::kLabel);
  nodes.set("hydrogens", std::to_string(atom.getTotalNumHs()), Hint::kLabel);
  nodes.set("charge", std::to_string(atom.getFormalCharge()), Hint::kLabel);
  nodes.set("aromatic", atom.getIsAromatic() ? "1" : "0", Hint::kLabel);
  nodes.set("ring", is_in_ring ? "1" : "0", Hint::kLabel);
}

void add_bonds(const RDKit::ROMol& molecule, long line, Records& records) {
  for (const Bond* bond : molecule.bonds()) {
    const BondKind& kind = kind_with(&BondKind::type, bond->getBondType());
    records.add_edge(bond->getBeginAtomIdx(), bond->getEndAtomIdx(), line);
    records.mark_two_way();
    records.edges.set("bond_type", kind.name, Hint::kLabel);
    records.edges.set("bond_order", kind.order, Hint::kOnRequest);
  }
}

/// Empty for a symbol that is no element. Groups and queries become RDKit's dummy atom.
std::optional<int> atomic_number(const std::string& symbol) {
  constexpr int kElements = 118;
  static const std::map<std::string, int> kNumbers = [] {
    std::map<std::string, int> numbers = {{"D", 1}, {"T", 1}, {"A", 0}, {"Q", 0},
                                          {"L", 0}, {"R", 0}, {"R#", 0}};
    for (int number = 0; number <= kElements; ++number) {
      numbers.emplace(RDKit::PeriodicTable::getTable()->getElementSymbol(number), number);
    }
    return numbers;
  }();
  const auto found = kNumbers.find(symbol);
  return found == kNumbers.end() ? std::nullopt : std::optional(found->second);
}

/// Throws std::invalid_argument, or one of RDKit's exceptions.
void build(const Molfile& molfile, RDKit::RWMol& molecule) {
  constexpr long kHighest = 15;  // Of a charge or valence that the format can hold.
  for (const Molfile::Atom& listed : molfile.atoms) {
    const auto number = atomic_number(listed.element);
    const long charge = parse_integer(listed.charge).value_or(kHighest + 1);
    if (!number || charge < -kHighest || charge > kHighest) {
      throw std::invalid_argument(in_quotes(listed.element) + " with the charge " +
                                  in_quotes(listed.charge) + " is no atom");
    }
    RDKit::Atom atom(*number);
    atom.setFormalCharge(static_cast<int>(charge));
    atom.setIsotope(listed.element == "D"   ? 2
                    : listed.element == "T" ? 3
                                            : std::clamp(listed.isotope, 0L, 999L));
    atom.setNumRadicalElectrons(listed.radical == 0 ? 0 : listed.radical == 2 ? 1 : 2);
    atom.setProp(kPosition, molecule.getNumAtoms());
    molecule.addAtom(&atom);
  }
  for (const Molfile::Bond& listed : molfile.bonds) {
    if (listed.from == listed.to ||
        molecule.getBondBetweenAtoms(listed.from, listed.to) != nullptr) {
      throw std::invalid_argument("the bond on line " + std::to_string(listed.line) +
                                  " is a loop, or is listed twice");
    }
    molecule.addBond(
        listed.from, listed.to,
        kind_with(&BondKind::code, std::string_view(listed.type.empty() ? "?" : listed.type)).type);
  }
  for (RDKit::Atom* atom : molecule.atoms()) {
    if (const auto valence = molfile.atoms[atom->getIdx()].valence) {
      atom->setNoImplicit(true);
      atom->setNumExplicitHs(std::clamp(*valence - atom->calcExplicitValence(false), 0L, kHighest));
    }
  }
  molecule.updatePropertyCache(false);
}

/// Runs RDKit, and gives its complaint if it has one.
template <class Work>
std::optional<std::string> fault_in(const Work& work) {
  try {
    work();
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return std::string(trim(error.what()));
  }
}

}  // namespace

void set_place(const Molfile::Atom& atom, FieldTable& nodes) {
  nodes.set("x", atom.place[0], Hint::kOnRequest);
  nodes.set("y", atom.place[1], Hint::kOnRequest);
  nodes.set("z", atom.place[2], Hint::kOnRequest);
}

std::optional<std::string> add_smiles(std::string_view smiles, long line, Records& records) {
  constexpr std::size_t kLongest = 20'000;  // RDKit's search for rings recurses once for each atom.
  if (smiles.size() > kLongest) {
    return "it has more than the limit of " + std::to_string(kLongest) + " characters";
  }
  // RDKit would stop at such a character, and read the start as the whole.
  const std::string_view plain = smiles.substr(0, smiles.find(" |"));
  if (std::ranges::any_of(plain, [](char letter) { return letter <= ' ' || letter > '~'; })) {
    return "it holds a blank, or a character that SMILES does not have";
  }
  std::unique_ptr<RDKit::RWMol> molecule;
  if (auto fault = fault_in([&] {
        RDKit::SmilesParserParams as_written;
        as_written.sanitize = as_written.removeHs = as_written.parseName = false;
        molecule.reset(RDKit::SmilesToMol(std::string(smiles), as_written));
        if (!molecule) {
          throw std::invalid_argument(
              "check its letters, and that its rings and brackets are closed");
        }
        perceive(*molecule);
      })) {
    return fault;
  }
  for (const RDKit::Atom* atom : molecule->atoms()) {
    records.add_numbered_nodes(1, 0, line);
    set_atom_labels(*atom, records.nodes);
  }
  add_bonds(*molecule, line, records);
  return std::nullopt;
}

std::optional<std::string> add_perceived(const Molfile& molfile, Records& records) {
  RDKit::RWMol molecule;
  if (auto fault = fault_in([&] {
        build(molfile, molecule);
        perceive(molecule);
      })) {
    return fault;
  }
  long line = 0;
  for (const RDKit::Atom* atom : molecule.atoms()) {
    const auto position = atom->getProp<unsigned>(kPosition);
    const Molfile::Atom& listed = molfile.atoms[position];
    line = listed.line;
    records.add_node(listed.id.empty() ? std::to_string(position + 1) : listed.id, line);
    set_atom_labels(*atom, records.nodes);
    set_place(listed, records.nodes);
  }
  add_bonds(molecule, line, records);
  return std::nullopt;
}

}  // namespace gromlet::formats
